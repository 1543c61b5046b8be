// The causes that undici gives for `fetch failed` and `terminated`.

const codes = {
  BodyTimeoutError: 'UND_ERR_BODY_TIMEOUT',
  ConnectTimeoutError: 'UND_ERR_CONNECT_TIMEOUT',
  HeadersOverflowError: 'UND_ERR_HEADERS_OVERFLOW',
  HeadersTimeoutError: 'UND_ERR_HEADERS_TIMEOUT',
  HTTPParserError: undefined,
  InvalidArgumentError: 'UND_ERR_INVALID_ARG',
  NotSupportedError: 'UND_ERR_NOT_SUPPORTED',
  RequestContentLengthMismatchError: 'UND_ERR_REQ_CONTENT_LENGTH_MISMATCH',
  SocketError: 'UND_ERR_SOCKET',
};

export function transportError(name: keyof typeof codes, message: string, code = codes[name]): Error {
  const { [name]: Class } = { [name]: class extends Error {} };
  return Object.assign(new Class(message), { name, code });
}
