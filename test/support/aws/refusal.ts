/** Thrown by an operation, it becomes the service's error response. */
export class Refusal extends Error {
  constructor(status, type, message) {
    super(message);
    Object.assign(this, { status, type });
  }
}

export function demand(condition, message, type = "ValidationException") {
  if (!condition) throw new Refusal(400, type, message);
}

export const notAuthorized = (action) =>
  `User: arn:aws:sts::111122223333:assumed-role/ci/run is not authorized to perform: ${action} on this resource`;
