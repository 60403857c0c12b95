// What headsets' browsers have and the published types lack.

interface Navigator {
  getBattery?(): Promise<EventTarget & { level: number }>;
}
