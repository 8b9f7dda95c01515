// Runs the embedding model. It may read the model's folder, and nothing else.
import { answerRequests } from "../src/base/threads.ts";
import { answerJob } from "../src/finding/meaning/model/answer.ts";

answerRequests(answerJob);
