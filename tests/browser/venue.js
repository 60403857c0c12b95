// A real `chicane serve` on free loopback ports, and bots to send to it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SAMPLE_ROOM = join(ROOT, "deploy/sample-room.json");

/** Before a test gives up on a condition; nothing waits this long when all is well. */
export const PATIENCE_MS = 1000 * Number(process.env.PATIENCE ?? 120);

/**
 * The condition's first true value.
 * @template T
 * @param {() => T | Promise<T>} condition
 * @param {string} what
 * @returns {Promise<NonNullable<T>>}
 */
export async function waitFor(condition, what) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await condition();
    if (value) return value;
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
    await sleep(50);
  }
}

/** One of the built programs, running, with all that it has printed. */
class Program {
  /**
   * @param {string} name
   * @param {(string | number)[]} words
   */
  constructor(name, words) {
    this.output = "";
    this.process = spawn(join(ROOT, "build/bin", name), words.map(String));
    this.process.stdout.on("data", (text) => (this.output += text));
    this.process.stderr.on("data", (text) => (this.output += text));
    /** @type {Promise<number | null>} */
    this.exitCode = once(this.process, "close").then(([code]) => code);
  }

  /** @param {RegExp} pattern */
  waitForOutput(pattern) {
    return waitFor(() => {
      const match = pattern.exec(this.output);
      assert.ok(match || this.process.exitCode === null, this.output);
      return match;
    }, `${pattern} to be printed`);
  }

  /** @param {NodeJS.Signals} signal */
  stop(signal = "SIGTERM") {
    this.process.kill(signal);
    return this.exitCode;
  }
}

export class Venue {
  folder = mkdtempSync(join(tmpdir(), "chicane-"));
  data = join(this.folder, "data");
  port = 0;
  httpPort = 0;
  url = "";
  /** @type {string[]} */
  flags = [];
  /** @type {Program[]} */
  programs = [];
  /** @type {Program | undefined} */
  server;

  /**
   * Starts one that ends with the test, as its bots do.
   * @param {import("node:test").TestContext} test
   * @param {string[]} flags
   */
  static async open(test, ...flags) {
    const venue = new Venue();
    venue.flags = flags;
    test.after(() => venue.close());
    await venue.start();
    return venue;
  }

  /** After a stop, on the same ports. */
  async start() {
    const ports = ["--port", this.port, "--http-port", this.httpPort];
    this.server = this.run(
      "chicane",
      "serve",
      "--data",
      this.data,
      "--bind",
      "127.0.0.1",
      "--no-default-rooms",
      ...ports,
      ...this.flags,
    );
    const ready = await this.server.waitForOutput(
      /is ready: .* UDP [\d.]+:(\d+), .*?(https?:\/\/[\d.]+:(\d+))/,
    );
    [this.port, this.url, this.httpPort] = [Number(ready[1]), ready[2], Number(ready[3])];
  }

  async close() {
    await Promise.all(this.programs.map((program) => program.stop("SIGKILL")));
    rmSync(this.folder, { recursive: true });
  }

  /**
   * @param {string} name
   * @param {(string | number)[]} words
   */
  run(name, ...words) {
    const program = new Program(name, words);
    this.programs.push(program);
    return program;
  }

  /** @param {(string | number)[]} flags */
  startBots(...flags) {
    const key = join(this.data, "join.key");
    return this.run(
      "chicane-bot",
      "--server",
      `127.0.0.1:${this.port}`,
      "--key-file",
      key,
      "--seed",
      1,
      ...flags,
    );
  }

  /**
   * Bots that stand in for new headsets, and the codes that they show.
   * @param {number} count
   */
  async startStations(count) {
    const keys = join(this.folder, `keys-${this.programs.length}`);
    const bots = this.run(
      "chicane-bot",
      "--server",
      `127.0.0.1:${this.port}`,
      "--pair",
      keys,
      "--count",
      count,
      "--seconds",
      600,
    );
    await bots.waitForOutput(new RegExp(`(shows the code[^]*){${count}}\\n`));
    return [...bots.output.matchAll(/shows the code (\d+)/g)].map((match) => match[1]);
  }

  get operatorKey() {
    return readFileSync(join(this.data, "operator.key"), "utf8").trim();
  }

  /**
   * A request as the operator, which must succeed.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async api(method, path, body) {
    const headers = { authorization: `Bearer ${this.operatorKey}` };
    const answer = await fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
    const text = await answer.text();
    assert.ok(answer.ok, text);
    return JSON.parse(text);
  }
}
