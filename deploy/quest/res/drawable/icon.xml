<?xml version="1.0" encoding="utf-8"?>
<!-- A chicane from above, with a car on its way in. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="108dp" android:height="108dp" android:viewportWidth="108" android:viewportHeight="108">
    <path android:fillColor="#FFC53D" android:pathData="M0,0 h108 v108 h-108 z" />

    <!-- One line, drawn ever narrower: the kerbs, the edge lines and the road. -->
    <path android:strokeColor="#E5484D" android:strokeWidth="38"
        android:pathData="M30,108 L30,84 C30,50 78,62 78,28 L78,0" />
    <path android:strokeColor="#FFFFFF" android:strokeWidth="31"
        android:pathData="M30,108 L30,84 C30,50 78,62 78,28 L78,0" />
    <path android:strokeColor="#2B3040" android:strokeWidth="27"
        android:pathData="M30,108 L30,84 C30,50 78,62 78,28 L78,0" />

    <!-- The finish line. -->
    <path android:fillColor="#FFFFFF"
        android:pathData="M64.5,8 h5.4 v5 h-5.4 z M75.3,8 h5.4 v5 h-5.4 z M86.1,8 h5.4 v5 h-5.4 z
                          M69.9,13 h5.4 v5 h-5.4 z M80.7,13 h5.4 v5 h-5.4 z" />

    <!-- The car: wheels, body and windscreen. -->
    <path android:fillColor="#0B0D12" android:pathData="M22,81 h16 v5 h-16 z M22,93 h16 v6 h-16 z" />
    <path android:fillColor="#35C9F2" android:pathData="M24,101 v-19 q0,-6 6,-6 q6,0 6,6 v19 z" />
    <path android:fillColor="#FFFFFF" android:pathData="M26,89 l1,-4 h6 l1,4 z" />
</vector>
