package android.content;

import standin.Device;

public class Intent {
    private final Device device;

    public Intent(Device device) {
        this.device = device;
    }

    public int getIntExtra(String name, int fallback) {
        return name.equals("level") || name.equals("scale") ? device.get("battery " + name) : fallback;
    }
}
