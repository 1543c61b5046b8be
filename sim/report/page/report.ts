import type { ReportData } from './data';
import { byId } from './dom';

export const report: ReportData = JSON.parse(byId('data').textContent);
