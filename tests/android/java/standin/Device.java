package standin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The state behind the stand-ins for Android's classes: named numbers, which a test sets and reads. The stand-ins
 * have the SDK's names and signatures, and demand what Android demands of the app's real manifest.
 */
public class Device {
    private final Map<String, Integer> numbers = new ConcurrentHashMap<>();

    public int get(String name) {
        return numbers.getOrDefault(name, 0);
    }

    public void set(String name, int value) {
        numbers.put(name, value);
    }

    public void add(String name, int change) {
        numbers.merge(name, change, Integer::sum);
    }

    public void enforce(String permission) {
        try {
            String manifest = Files.readString(Path.of("deploy/quest/AndroidManifest.xml"));
            if (get("deny " + permission) != 0
                    || !manifest.contains("<uses-permission android:name=\"" + permission + "\"")) {
                throw new SecurityException("the app lacks " + permission);
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    public class Lock {
        private final String kind, permission;

        protected Lock(String kind, String permission) {
            this.kind = kind;
            this.permission = "android.permission." + permission;
        }

        public void acquire() {
            enforce(permission);
            add(kind, 1);
            add("locks", 1);
        }

        public void release() {
            add(kind, -1);
            add("locks", -1);
        }
    }
}
