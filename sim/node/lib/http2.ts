// HTTP clients read the constants as they load, even if they never speak HTTP/2.
import constants from './internal/http/http2_constants.json';

export default { constants };
