// Drawn with colour writes off. WebGL still wants an output for the colour attachment.
out vec4 result;

void main() {
    result = vec4(0.0);
}
