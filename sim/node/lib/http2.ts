// HTTP clients read the constants as they load, even if they never speak HTTP/2.
import { major } from './internal/profile';
import byReleases from './surface/http2.json';

const [, constants] = Object.entries(byReleases).find(([majors]) => majors.split(' ').includes(`${major}`))!;

export default { constants };
