// What Emscripten makes of exports.h.

export interface Compiled {
  HEAPU8: Uint8Array<ArrayBuffer>;
  HEAPF32: Float32Array;
  UTF8ToString(address: number): string;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
  _watch_start(): void;
  _watch_games(): number;
  _watch_reserve(size: number): number;
  _watch_call(): number;
  _watch_opened(): void;
  _watch_received(): void;
  _watch_closed(code: number): void;
  _watch_talk(now: number): number;
  _watch_message(): number;
  _watch_choose(replayId: number): void;
  _watch_follow(seat: number): void;
  _watch_use_camera(kind: number): void;
  _watch_set_orbit(turn: number, tilt: number, zoom: number): void;
  _watch_point(x: number, y: number, isDown: boolean, wheel: number): void;
  _watch_seek(seconds: number): void;
  _watch_set_speed(speed: number): void;
  _watch_look(
    now: number,
    width: number,
    height: number,
    margin: number,
    boards: number,
    isBare: boolean,
  ): void;
  _watch_draw(): number;
  _watch_report(): number;
  _watch_sound(frameCount: number): number;
}

export default function load(): Promise<Compiled>;
