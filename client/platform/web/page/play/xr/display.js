// The head, the eyes and the layer that they are drawn into: browser_display_* of xr/browser.h.
//
// A projection layer is a texture array, as OpenXR's swapchain is, and multiview draws both eyes into it at once.
// Without one, the eyes are drawn in turn and copied into a base layer.
import { POSE_SIZE } from "./heap.js";

const FLOAT_SIZE = Float32Array.BYTES_PER_ELEMENT;
const EYE_SIZE = POSE_SIZE + (16 + 4) * FLOAT_SIZE;

/** The page's WebGL context and what goes with it, which outlive a session. */
export class Graphics {
  #names;
  #framebufferName;
  #textureName;

  /**
   * @param {import("../../engine/compiled.js").Compiled} compiled
   * @param {WebGL2RenderingContext} gl
   */
  constructor({ GL }, gl) {
    this.gl = gl;
    this.plainViews = gl.getExtension("OVR_multiview2");
    this.sampledViews = gl.getExtension("OCULUS_multiview");
    this.#names = GL;
    this.#framebufferName = GL.getNewId(GL.framebuffers);
    GL.framebuffers[this.#framebufferName] = null;
    this.#textureName = GL.getNewId(GL.textures);
    GL.textures[this.#textureName] = null;
  }

  /** @param {number} name */
  texture(name) {
    return this.#names.textures[name];
  }

  /**
   * The number by which C can use it.
   * @param {WebGLFramebuffer | null} framebuffer null is the canvas, which an emulator draws to
   */
  nameFramebuffer(framebuffer) {
    this.#names.framebuffers[this.#framebufferName] = framebuffer;
    return framebuffer ? this.#framebufferName : 0;
  }

  /** @param {WebGLTexture} texture */
  nameTexture(texture) {
    this.#names.textures[this.#textureName] = texture;
    return this.#textureName;
  }
}

export class Display {
  #now;
  #graphics;
  /** @type {{binding: XRWebGLBinding, layer: XRProjectionLayer} | undefined} */
  #projection;
  /** @type {XRViewerPose | undefined} */
  #viewer;
  /** @type {(XRViewport | undefined)[]} */
  #viewports = [];

  /**
   * @param {import("./session.js").Moment} now
   * @param {Graphics} graphics
   * @param {boolean} triesProjection
   */
  constructor(now, graphics, triesProjection) {
    this.#now = now;
    this.#graphics = graphics;
    this.#projection = triesProjection ? this.#openProjection() : undefined;
    if (!this.#projection) {
      // The renderer brings its own depth and multisample buffers.
      const baseLayer = new XRWebGLLayer(now.session, graphics.gl, {
        alpha: true,
        depth: false,
        antialias: false,
      });
      void now.session.updateRenderState({ baseLayer });
    }
  }

  get isProjection() {
    return Boolean(this.#projection);
  }

  #openProjection() {
    const { session } = this.#now;
    const { gl } = this.#graphics;
    try {
      const binding = new XRWebGLBinding(session, gl);
      const layer = binding.createProjectionLayer({
        textureType: "texture-array",
        colorFormat: gl.SRGB8_ALPHA8,
        depthFormat: 0,
      });
      void session.updateRenderState({ layers: [layer] });
      return { binding, layer };
    } catch {
      return undefined; // the browser has no projection layers, or none of this kind
    }
  }

  /** @param {number} address */
  head(address) {
    const { frame, space, heap } = this.#now;
    this.#viewer = frame?.getViewerPose(space);
    return heap.setPose(address, this.#viewer);
  }

  /** C's name for this frame's texture array or framebuffer, if there is anything to draw. After `head`. */
  acquire() {
    const views = this.#viewer?.views ?? [];
    const { baseLayer } = this.#now.session.renderState;
    if (views.length !== 2) return undefined;
    if (this.#projection) {
      const { binding, layer } = this.#projection;
      const images = views.map((view) => binding.getViewSubImage(layer, view));
      this.#viewports = images.map(({ viewport }) => viewport);
      return this.#graphics.nameTexture(images[0].colorTexture);
    }
    this.#viewports = views.map((view) => baseLayer?.getViewport(view));
    return baseLayer ? this.#graphics.nameFramebuffer(baseLayer.framebuffer) : undefined;
  }

  /** @param {number} address */
  eyes(address) {
    const { heap } = this.#now;
    this.#viewer?.views.forEach(({ transform, projectionMatrix }, i) => {
      const { x = 0, y = 0, width = 0, height = 0 } = this.#viewports[i] ?? {};
      heap.setTransform(address + i * EYE_SIZE, transform);
      heap.setFloats(address + i * EYE_SIZE + POSE_SIZE, [...projectionMatrix, x, y, width, height]);
    });
  }

  /** @type {(...values: [number, number, number, number, number, number, number]) => void} */
  attach = (target, attachment, name, level, samples, first, count) => {
    const { plainViews, sampledViews } = this.#graphics;
    const texture = this.#graphics.texture(name);
    if (samples > 1) {
      sampledViews?.framebufferTextureMultisampleMultiviewOVR(
        target,
        attachment,
        texture,
        level,
        samples,
        first,
        count,
      );
    } else {
      (plainViews ?? sampledViews)?.framebufferTextureMultiviewOVR(
        target,
        attachment,
        texture,
        level,
        first,
        count,
      );
    }
  };
}
