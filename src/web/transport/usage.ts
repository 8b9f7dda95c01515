/** What one call really sent to providers. */
export interface Usage {
  /** Searches and reads: the requests that a provider may bill. */
  tool_calls: number;
  http_requests: number;
  initialize_requests: number;
  list_requests: number;
  session_recoveries: number;
  /** Times that a cached tool catalogue spared a listing. */
  cache_hits: number;
}

export function emptyUsage(): Usage {
  return {
    tool_calls: 0,
    http_requests: 0,
    initialize_requests: 0,
    list_requests: 0,
    session_recoveries: 0,
    cache_hits: 0,
  };
}
