#include "client/platform/android/housekeeping.h"
#include "common/base/memory.h"
#include "tests/android/device.h"

#define ASKED "asked " SCENE_PERMISSION
#define GRANTED "granted " SCENE_PERMISSION

static const activity_state created = {false, 0}, resumed = {true, 1}, paused = {false, 1}, back = {true, 2};

static housekeeping keeper;
static mixer *audio;

static int start(void **fixture) {
    device_start(fixture);
    audio = mixer_create();
    housekeeping_init(&keeper, device.activity.clazz, audio);
    return 0;
}

static int stop(void **fixture) {
    housekeeping_finish(&keeper, &device.java);
    mixer_free(audio);
    bool has_let_go = device_get("locks") == 0 && device.open_streams == 0;
    return device_stop(fixture) || !has_let_go;
}

static void tend(activity_state state, double now) {
    housekeeping_tend(&keeper, &device.java, state, now);
}

TEST(a_resumed_activity_holds_each_lock_once) {
    tend(resumed, 1);
    tend(resumed, 2);
    assert_int_equal(device_get("wifi mode 3"), 1);
    assert_int_equal(device_get("wifi mode 4"), 1);
    assert_int_equal(device_get("multicast"), 1);
    assert_int_equal(device_get("wake level 1"), 1);
    assert_int_equal(device_logged("error"), 0);
}

TEST(locks_outlast_a_pause_but_not_a_night_on_the_shelf) {
    tend(resumed, 100);
    tend(paused, 99 + HOUSEKEEPING_LINGER_SECONDS);
    assert_int_equal(device_get("locks"), SERVICE_LOCK_COUNT);
    tend(paused, 101 + HOUSEKEEPING_LINGER_SECONDS);
    assert_int_equal(device_get("locks"), 0);
    tend(back, 50000);
    assert_int_equal(device_get("locks"), SERVICE_LOCK_COUNT);
}

TEST(a_lock_that_throws_is_logged_once_and_costs_no_other) {
    device_set("deny android.permission.CHANGE_WIFI_MULTICAST_STATE", 1);
    tend(resumed, 1);
    tend(resumed, 2);
    assert_int_equal(device_get("locks"), SERVICE_LOCK_COUNT - 1);
    assert_int_equal(device_logged("chicane:multicast: acquire: java.lang.SecurityException: the app lacks"),
                     1);
}

TEST(a_device_without_wifi_still_stays_awake) {
    device_set("no wifi", 1);
    tend(resumed, 1);
    assert_int_equal(device_get("wake level 1"), 1);
    assert_int_equal(device_logged("createWifiLock: this device has nothing to call it on"), 2);
}

TEST(a_wrong_signature_is_an_error_that_names_the_method) {
    java_begin(&device.java);
    java_call_int(&device.java, device.activity.clazz, "checkSelfPermission", "(I)I", 0);
    java_call_void(&device.java, device.activity.clazz, "set", "(Ljava/lang/String;I)V",
                   java_text(&device.java, "later"), 1);
    reason why;
    assert_false(java_end(&device.java, &why));
    assert_contains(why.text, "checkSelfPermission: java.lang.NoSuchMethodError");
    assert_int_equal(device_get("later"), 0);
}

TEST(the_battery_is_a_percentage_or_unknown) {
    static const struct {
        int level, scale, is_absent, percent;
    } cases[] = {{57, 100, 0, 57}, {100, 200, 0, 50},  {0, 100, 0, 0},  {5, 0, 0, -1},
                 {-1, 100, 0, -1}, {100, 100, 0, 100}, {57, 100, 1, -1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        device_set("battery level", cases[i].level);
        device_set("battery scale", cases[i].scale);
        device_set("no battery", cases[i].is_absent);
        tend(paused, 60.0 * (double)i);
        assert_int_equal(keeper.battery_percent, cases[i].percent);
    }
}

TEST(a_permission_that_was_granted_at_installation_is_not_asked_for) {
    device_set(GRANTED, 1);
    tend(resumed, 1);
    assert_int_equal(keeper.scene_permission, XR_PERMISSION_GRANTED);
    assert_int_equal(device_get(ASKED), 0);
}

TEST(a_refusal_is_seen_on_coming_back_and_can_still_be_reversed) {
    tend(created, 1);
    assert_int_equal(device_get(ASKED), 0);
    tend(resumed, 2);
    tend(resumed, 3);
    tend(paused, 4);
    assert_int_equal(keeper.scene_permission, XR_PERMISSION_PENDING);
    tend(back, 5);
    assert_int_equal(keeper.scene_permission, XR_PERMISSION_REFUSED);
    device_set(GRANTED, 1);
    tend(back, 6);
    assert_int_equal(keeper.scene_permission, XR_PERMISSION_GRANTED);
    assert_int_equal(device_get(ASKED), 1);
}

TEST(a_question_that_is_never_answered_counts_as_refused) {
    tend(resumed, 1);
    tend(resumed, HOUSEKEEPING_ANSWER_SECONDS);
    assert_int_equal(keeper.scene_permission, XR_PERMISSION_PENDING);
    tend(resumed, 2 + HOUSEKEEPING_ANSWER_SECONDS);
    assert_int_equal(keeper.scene_permission, XR_PERMISSION_REFUSED);
}

TEST(a_question_that_cannot_be_put_counts_as_refused) {
    device_set("deny " SCENE_PERMISSION, 1);
    tend(resumed, 1);
    tend(resumed, 2);
    assert_int_equal(keeper.scene_permission, XR_PERMISSION_REFUSED);
    assert_int_equal(device_logged("cannot ask for leave to read the room"), 1);
}

TEST(the_mixer_is_played_in_its_own_format_only_while_resumed) {
    tend(resumed, 1);
    assert_int_equal(device.playing_streams, 1);
    assert_int_equal(device.stream.format, AAUDIO_FORMAT_PCM_FLOAT);
    assert_int_equal(device.stream.channel_count, 2);
    assert_int_equal(device.stream.rate, MIXER_RATE);
    float samples[] = {9, 9, 9, 9, 9};
    assert_int_equal(device.stream.fill(&device.stream, device.stream.fill_user, samples, 2),
                     AAUDIO_CALLBACK_RESULT_CONTINUE);
    assert_between(samples[3], -1, 1);
    assert_near(samples[4], 9, 0);
    tend(paused, 2);
    assert_int_equal(device.open_streams, 0);
}

TEST(sound_comes_back_after_the_output_was_lost) {
    tend(resumed, 1);
    device.has_no_audio = true;
    device.stream.report(&device.stream, device.stream.report_user, AAUDIO_ERROR_DISCONNECTED);
    tend(resumed, 2);
    tend(resumed, 3);
    assert_int_equal(device.open_streams, 0);
    assert_int_equal(device_logged("there is no sound for now"), 1);
    device.has_no_audio = false;
    tend(resumed, 4);
    tend(resumed, 5);
    assert_int_equal(device.playing_streams, 1);
    assert_int_equal(device.streams_opened, 2);
}

#define housekeeping_test(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        housekeeping_test(a_resumed_activity_holds_each_lock_once),
        housekeeping_test(locks_outlast_a_pause_but_not_a_night_on_the_shelf),
        housekeeping_test(a_lock_that_throws_is_logged_once_and_costs_no_other),
        housekeeping_test(a_device_without_wifi_still_stays_awake),
        housekeeping_test(a_wrong_signature_is_an_error_that_names_the_method),
        housekeeping_test(the_battery_is_a_percentage_or_unknown),
        housekeeping_test(a_permission_that_was_granted_at_installation_is_not_asked_for),
        housekeeping_test(a_refusal_is_seen_on_coming_back_and_can_still_be_reversed),
        housekeeping_test(a_question_that_is_never_answered_counts_as_refused),
        housekeeping_test(a_question_that_cannot_be_put_counts_as_refused),
        housekeeping_test(the_mixer_is_played_in_its_own_format_only_while_resumed),
        housekeeping_test(sound_comes_back_after_the_output_was_lost),
    };
    device_boot();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
