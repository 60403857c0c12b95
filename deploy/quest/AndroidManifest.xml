<?xml version="1.0" encoding="utf-8"?>
<!-- build-apk adds the app's version and the SDK levels. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.chicane.quest">

    <uses-feature android:glEsVersion="0x00030000" android:required="true" />
    <uses-feature android:name="android.hardware.vr.headtracking" android:required="true" android:version="1" />
    <uses-feature android:name="com.oculus.feature.PASSTHROUGH" android:required="true" />
    <!-- Players see the real room, and walk all over it. -->
    <uses-feature android:name="com.oculus.feature.BOUNDARYLESS_APP" android:required="true" />
    <!-- Not required, so that the app starts with either hands or controllers. -->
    <uses-feature android:name="oculus.software.handtracking" android:required="false" />

    <uses-permission android:name="android.permission.INTERNET" />
    <uses-permission android:name="android.permission.ACCESS_NETWORK_STATE" />
    <uses-permission android:name="android.permission.ACCESS_WIFI_STATE" />
    <uses-permission android:name="android.permission.CHANGE_WIFI_MULTICAST_STATE" />
    <uses-permission android:name="android.permission.WAKE_LOCK" />

    <uses-permission android:name="com.oculus.permission.HAND_TRACKING" />
    <uses-permission android:name="com.oculus.permission.USE_SCENE" />
    <uses-permission android:name="com.oculus.permission.USE_ANCHOR_API" />
    <!-- Shared anchors. -->
    <uses-permission android:name="com.oculus.permission.IMPORT_EXPORT_IOT_MAP_DATA" />

    <!-- What the OpenXR loader needs to find a runtime. Gradle would merge these in from the loader's archive. -->
    <uses-permission android:name="org.khronos.openxr.permission.OPENXR" />
    <uses-permission android:name="org.khronos.openxr.permission.OPENXR_SYSTEM" />
    <queries>
        <provider android:authorities="org.khronos.openxr.runtime_broker;org.khronos.openxr.system_runtime_broker" />
        <intent>
            <action android:name="org.khronos.openxr.OpenXRRuntimeService" />
        </intent>
        <intent>
            <action android:name="org.khronos.openxr.OpenXRApiLayerService" />
        </intent>
    </queries>

    <!-- No backup: it would carry off the join key, and an anchor means nothing on another headset. -->
    <application
        android:label="Chicane"
        android:icon="@drawable/icon"
        android:hasCode="false"
        android:allowBackup="false"
        android:extractNativeLibs="false">

        <meta-data android:name="com.oculus.supportedDevices" android:value="quest3|quest3s" />

        <!-- A change that is not listed here would destroy the activity, and the race with it. -->
        <activity
            android:name="android.app.NativeActivity"
            android:exported="true"
            android:launchMode="singleTask"
            android:screenOrientation="landscape"
            android:resizeableActivity="false"
            android:theme="@android:style/Theme.Black.NoTitleBar.Fullscreen"
            android:configChanges="colorMode|density|fontScale|keyboard|keyboardHidden|layoutDirection|locale|navigation|orientation|screenLayout|screenSize|smallestScreenSize|touchscreen|uiMode">

            <meta-data android:name="android.app.lib_name" android:value="chicane" />

            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
                <category android:name="org.khronos.openxr.intent.category.IMMERSIVE_HMD" />
                <category android:name="com.oculus.intent.category.VR" />
            </intent-filter>
        </activity>
    </application>
</manifest>
