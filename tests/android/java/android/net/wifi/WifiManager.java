package android.net.wifi;

import standin.Device;

public class WifiManager {
    private final Device device;

    public WifiManager(Device device) {
        this.device = device;
    }

    public class WifiLock extends Device.Lock {
        WifiLock(int mode) {
            device.super("wifi mode " + mode, "WAKE_LOCK");
        }
    }

    public class MulticastLock extends Device.Lock {
        MulticastLock() {
            device.super("multicast", "CHANGE_WIFI_MULTICAST_STATE");
        }
    }

    public WifiLock createWifiLock(int mode, String tag) {
        return new WifiLock(mode);
    }

    public MulticastLock createMulticastLock(String tag) {
        return new MulticastLock();
    }
}
