import { loopback } from "./loopback.js";

const TEXT_LIMIT_BYTES = 100_000;

/**
 * Amazon Comprehend's DetectPiiEntities on loopback, with the service's limits and its offsets in code points.
 * It finds each `{text, type, score?}` of `entities`. `failure(request, n)` may return `{status, type}` for the nth call.
 * Point a client at it with `AWS_ENDPOINT_URL_COMPREHEND`. `requests` lists the bodies it got.
 */
export async function comprehendServer({ entities = [], failure = () => undefined } = {}) {
  const requests = [];
  const server = await loopback((request, body, response) => {
    const reply = (status, value) =>
      response.writeHead(status, { "content-type": "application/x-amz-json-1.1" }).end(JSON.stringify(value));
    const refuse = (type, status = 400) => reply(status, { __type: type, message: "the request was refused" });
    if (request.headers["x-amz-target"] !== "Comprehend_20171127.DetectPiiEntities") {
      return refuse("UnknownOperationException");
    }
    const input = JSON.parse(body.toString());
    requests.push(input);
    const planned = failure(input, requests.length);
    if (planned) return refuse(planned.type, planned.status);
    const { Text, LanguageCode } = input;
    if (!Text?.length || !Text.isWellFormed()) return refuse("InvalidRequestException");
    if (Buffer.byteLength(Text) > TEXT_LIMIT_BYTES) return refuse("TextSizeLimitExceededException");
    if (!["en", "es"].includes(LanguageCode)) return refuse("UnsupportedLanguageException");
    const Entities = [];
    for (const { text, type, score = 0.99 } of entities) {
      for (let at = Text.indexOf(text); at >= 0; at = Text.indexOf(text, at + 1)) {
        const BeginOffset = [...Text.slice(0, at)].length;
        Entities.push({ Type: type, Score: score, BeginOffset, EndOffset: BeginOffset + [...text].length });
      }
    }
    reply(200, { Entities });
  });
  return { ...server, requests };
}
