package android.app;

import android.content.BroadcastReceiver;
import android.content.Intent;
import android.content.IntentFilter;
import android.net.wifi.WifiManager;
import android.os.PowerManager;
import standin.Device;

public class NativeActivity extends Device {
    public Object getSystemService(String name) {
        return get("no " + name) != 0 ? null
             : name.equals("wifi")    ? new WifiManager(this)
             : name.equals("power")   ? new PowerManager(this)
                                      : null;
    }

    public Intent registerReceiver(BroadcastReceiver receiver, IntentFilter filter) {
        boolean isKept = filter.hasAction("android.intent.action.BATTERY_CHANGED") && get("no battery") == 0;
        return receiver == null && isKept ? new Intent(this) : null;
    }

    public int checkSelfPermission(String permission) {
        return get("granted " + permission) != 0 ? 0 : -1;
    }

    public final void requestPermissions(String[] permissions, int requestCode) {
        if (requestCode < 0) {
            throw new IllegalArgumentException("a request code is never negative");
        }
        for (String permission : permissions) {
            enforce(permission);
            add("asked " + permission, 1);
        }
    }
}
