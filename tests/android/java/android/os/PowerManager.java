package android.os;

import standin.Device;

public final class PowerManager {
    private final Device device;

    public PowerManager(Device device) {
        this.device = device;
    }

    public final class WakeLock extends Device.Lock {
        WakeLock(int level) {
            device.super("wake level " + level, "WAKE_LOCK");
        }
    }

    public WakeLock newWakeLock(int level, String tag) {
        return new WakeLock(level);
    }
}
