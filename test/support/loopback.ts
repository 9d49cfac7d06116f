import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/** An HTTP server on a free loopback port. `handle(request, body, response)` gets the body as a Buffer. */
export async function loopback(handle, create = createServer) {
  const server = create(async (request, response) => handle(request, await buffer(request), response));
  const sockets = new Set();
  server.on("connection", (socket) => sockets.add(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
