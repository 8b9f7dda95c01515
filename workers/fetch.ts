// Makes requests to the few hosts that it was started with, such as the providers'.
import { answerRequests } from "../src/base/threads.ts";
import { answerFetch } from "../src/web/transport/confined_fetch.ts";

answerRequests(answerFetch);
