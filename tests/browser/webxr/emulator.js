// Runs in the page, after IWER and its synthetic environment: Meta's emulated Quest 3, as `window.quest`.
//
// Drawing in software would take every core, so only a frame that a test asks for is drawn.
/* global IWER, IWER_SEM */

/**
 * @typedef {object} QuestOptions
 * @property {{yaw: number, position: number[]}} origin of tracking space, in the room
 * @property {string[]} [lacks] features
 * @property {object} [config] replaces parts of IWER's description of the device
 */

/** @param {QuestOptions} options */
export function installQuest({ origin, lacks = [], config = {} }) {
  const FRAME_MS = 25;
  const SHADOW_MAP_SIZE = 2048;
  const supportedFeatures = IWER.metaQuest3.supportedFeatures.filter((name) => !lacks.includes(name));
  const device = new IWER.XRDevice(
    { ...IWER.metaQuest3, supportedFeatures, ...config },
    { stereoEnabled: true },
  );
  device.installRuntime({ forceInstall: true });
  device.installSEM(IWER_SEM.SyntheticEnvironmentModule);

  const quest = (window.quest = {
    device,
    origin,
    seen: undefined,
    messages: new Set(),
    ratesAsked: [],
    modesAsked: [],
    guessed: "",
    /** Those that wait for a drawn frame. */
    viewers: [],
    /** Moves the origin, and announces it as a browser does. */
    recentre(moved) {
      quest.origin = moved;
      place(quest.space);
      quest.space.dispatchEvent(new IWER.XRReferenceSpaceEvent("reset", { referenceSpace: quest.space }));
    },
    /** The trace, after the app has had so many more turns. */
    after: (turns) => new Promise((resolve) => waiting.push({ turns, resolve })),
  });

  let waiting = [];
  addEventListener("chicane-trace", ({ detail }) => {
    quest.seen = detail;
    quest.messages.add(detail.app.message);
    quest.onTurn?.(detail);
    waiting = waiting.filter((each) => --each.turns > 0 || each.resolve(detail));
  });

  function place(space) {
    const { yaw, position } = quest.origin;
    const [c, s] = [Math.cos(yaw), Math.sin(yaw)];
    space[IWER.P_SPACE].offsetMatrix = [c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, ...position, 1];
    return (quest.space = space);
  }

  function wrap(owner, name, wrapper) {
    const real = owner[name];
    owner[name] = function (...values) {
      return wrapper.call(
        this,
        (...others) => real.apply(this, others.length > 0 ? others : values),
        ...values,
      );
    };
  }
  quest.wrap = wrap;

  wrap(IWER.XRSession.prototype, "requestReferenceSpace", (real) => real().then(place));
  wrap(
    IWER.XRSession.prototype,
    "updateTargetFrameRate",
    (real, rate) => quest.ratesAsked.push(rate) && real(),
  );
  wrap(navigator.xr, "requestSession", (real, mode) => quest.modesAsked.push(mode) && real());
  wrap(IWER.XRFrame.prototype, "getViewerPose", (real) =>
    Object.defineProperty(real(), "emulatedPosition", { value: quest.guessed === "head" }),
  );

  // The app takes its tracks' seeds from here. Headsets with different origins still get different keys.
  let state = Math.round(1000 * origin.yaw) | 1;
  crypto.getRandomValues = (values) => {
    for (let i = 0; i < values.length; i++)
      values[i] = (state = Math.imul(state, 1664525) + 1013904223) >>> 16;
    return values;
  };

  // The canvas stands in for the layer, so the room must show through it.
  wrap(HTMLCanvasElement.prototype, "getContext", (real, kind, attributes) =>
    real(kind, { ...attributes, alpha: true }),
  );

  // Shadows are drawn only when they change, and so can never be left out.
  let isDrawn = false;
  let isShadowPass = false;
  const gl = WebGL2RenderingContext.prototype;
  wrap(gl, "viewport", (real, x, y, width) => ((isShadowPass = width === SHADOW_MAP_SIZE), real()));
  for (const name of Object.keys(gl).filter((key) => /^(draw(Arrays|Elements)|clear$|blit)/.test(key))) {
    wrap(gl, name, (real) => (isDrawn || isShadowPass) && real());
  }

  // IWER draws its room once across both eyes, and then it does not line up with the game.
  device.sem.render = () => {
    const { renderer, scene, camera } = device.sem;
    const width = innerWidth / 2;
    Object.assign(camera, { fov: (device.fovy * 180) / Math.PI, aspect: width / innerHeight });
    camera.updateProjectionMatrix();
    renderer.setScissorTest(true);
    for (const eye of isDrawn ? [0, 1] : []) {
      camera.position.fromArray(device.position.vec3);
      camera.quaternion.fromArray(device.quaternion.quat);
      camera.translateX((eye - 0.5) * device.ipd);
      renderer.setViewport(eye * width, 0, width, innerHeight);
      renderer.setScissor(eye * width, 0, width, innerHeight);
      renderer.render(scene, camera);
    }
  };

  window.cancelAnimationFrame = clearTimeout;
  window.requestAnimationFrame = (turn) =>
    setTimeout(() => {
      const viewers =
        turn === device.activeSession?.[IWER.P_SESSION].onDeviceFrame ? quest.viewers.splice(0) : [];
      isDrawn = viewers.length > 0;
      turn(performance.now());
      isDrawn = false;
      for (const viewer of viewers) viewer();
    }, FRAME_MS);

  /** Both eyes side by side, from the bottom row up. A stand-in layer replaces this. */
  quest.readEyes = (context, width, height) => {
    const pixels = new Uint8Array(4 * width * height);
    context.bindFramebuffer(context.READ_FRAMEBUFFER, quest.framebuffer ?? null);
    context.readPixels(0, 0, width, height, context.RGBA, context.UNSIGNED_BYTE, pixels);
    return pixels;
  };
}

/**
 * What a Quest's browser has and IWER lacks, as we read the specifications. `quest.layerKind` chooses for the next
 * session: "canvas" is IWER's own, "opaque" a base layer with a framebuffer that may not be inspected, "array" a
 * projection layer, and "broken" one that cannot be drawn into.
 */
export function installLayers() {
  const { quest } = window;
  const { wrap } = quest;
  const gl = WebGL2RenderingContext.prototype;
  Object.assign(quest, { layerKind: "canvas", multiviewAttachments: 0 });

  // Software GL has multiview, but not with samples in its tiles.
  wrap(gl, "getSupportedExtensions", (real) => [...real(), "OCULUS_multiview"]);
  wrap(gl, "getExtension", (real, name) => {
    if (name !== "OCULUS_multiview") return real();
    const views = real("OVR_multiview2");
    return {
      framebufferTextureMultisampleMultiviewOVR(target, attachment, texture, level, samples, first, count) {
        quest.multiviewAttachments += Number(samples === 4 && count === 2);
        views.framebufferTextureMultiviewOVR(target, attachment, texture, level, first, count);
      },
    };
  });
  wrap(gl, "getFramebufferAttachmentParameter", () => {
    throw new Error("an opaque framebuffer was inspected");
  });

  Object.defineProperty(IWER.XRWebGLLayer.prototype, "framebuffer", {
    get() {
      const { context } = this;
      if (quest.layerKind === "canvas") return (quest.framebuffer = null);
      if (!this.opaque) {
        context.bindRenderbuffer(context.RENDERBUFFER, (this.store = context.createRenderbuffer()));
        context.renderbufferStorage(context.RENDERBUFFER, context.RGBA8, innerWidth, innerHeight);
        context.bindFramebuffer(context.FRAMEBUFFER, (this.opaque = context.createFramebuffer()));
        context.framebufferRenderbuffer(
          context.FRAMEBUFFER,
          context.COLOR_ATTACHMENT0,
          context.RENDERBUFFER,
          this.store,
        );
      }
      return (quest.framebuffer = this.opaque);
    },
  });

  let array;
  window.XRWebGLBinding = class {
    constructor(session, context) {
      this.context = context;
    }
    createProjectionLayer({ textureType, colorFormat }) {
      if (!["array", "broken"].includes(quest.layerKind) || textureType !== "texture-array") {
        throw new DOMException("no such layer", "NotSupportedError");
      }
      const { context } = this;
      const format = quest.layerKind === "broken" ? context.RGB9_E5 : colorFormat;
      context.bindTexture(context.TEXTURE_2D_ARRAY, (array = context.createTexture()));
      context.texStorage3D(context.TEXTURE_2D_ARRAY, 1, format, innerWidth / 2, innerHeight, 2);
      return { context };
    }
    getViewSubImage() {
      return { colorTexture: array, viewport: { x: 0, y: 0, width: innerWidth / 2, height: innerHeight } };
    }
  };
  // IWER gives no frames without a base layer.
  wrap(IWER.XRSession.prototype, "updateRenderState", function (real, { layers }) {
    return layers ? real({ baseLayer: new XRWebGLLayer(this, layers[0].context) }) : real();
  });

  wrap(quest, "readEyes", (real, context, width, height) => {
    if (quest.layerKind !== "array") return real();
    const pixels = new Uint8Array(4 * width * height);
    context.bindFramebuffer(context.READ_FRAMEBUFFER, context.createFramebuffer());
    context.pixelStorei(context.PACK_ROW_LENGTH, width);
    for (const eye of [0, 1]) {
      context.framebufferTextureLayer(context.READ_FRAMEBUFFER, context.COLOR_ATTACHMENT0, array, 0, eye);
      context.readPixels(
        0,
        0,
        width / 2,
        height,
        context.RGBA,
        context.UNSIGNED_BYTE,
        pixels,
        (eye * 4 * width) / 2,
      );
    }
    context.pixelStorei(context.PACK_ROW_LENGTH, 0);
    return pixels;
  });
}
