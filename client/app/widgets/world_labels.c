#include "client/app/widgets/world_labels.h"

#include "client/view/hud/board.h"

#define HEADSET_ANGLE_A_UNIT 0.0016f /* radians */
#define PADDING 12.0f

void draw_bubble(const sheet *sheet, vec2 foot, float width, color edge, const char *text) {
    text_style style = {.size = 16, .align = ALIGN_CENTER, .wrap_width = width};
    vec2 size = text_measure(sheet->list, text, style);
    rect area = {foot.x - size.x / 2 - 1.5f * PADDING, foot.y - size.y - 2 * PADDING, size.x + 3 * PADDING,
                 size.y + 2 * PADDING};
    draw_panel(sheet, area, (panel_style){.fill = COLOR_PANEL, .radius = 14});
    draw_panel(sheet, area, (panel_style){.fill = edge, .radius = 14, .border = 2});
    draw_text(sheet, (vec2){foot.x, area.y + PADDING}, text, style);
}

sheet sheet_of_even_size(const app_frame *frame, vec3 position) {
    const app_output *output = frame->output;
    if (!frame->is_headset) {
        float angle = (tanf(output->fov.up) - tanf(output->fov.down)) * app_frame_window_scale(frame) /
                      float_max(frame->input->window.size.y, 1.0f);
        float depth = vec3_dot(vec3_sub(position, output->viewer.position), rigid_forward(output->viewer));
        return sheet_in_world(output->list, LAYER_FRONT, (rigid){output->viewer.rotation, position},
                              angle * float_max(depth, 0.01f));
    }
    float distance = float_max(vec3_distance(position, output->viewer.position), 0.4f);
    return sheet_billboard(output->list, LAYER_FRONT, position, HEADSET_ANGLE_A_UNIT * distance);
}

void draw_world_label(const app_frame *frame, vec3 position, color edge, const char *text) {
    sheet sheet = sheet_of_even_size(frame, position);
    draw_stroke(&sheet, (vec2){0.0f, -16.0f}, (vec2){0.0f, -34.0f}, 2.0f, edge);
    draw_bubble(&sheet, (vec2){0.0f, -34.0f}, 260.0f, edge, text);
}

void draw_badge(const app_frame *frame, vec3 position, color fill, uint32_t number) {
    sheet sheet = sheet_of_even_size(frame, position);
    rect disc = rect_around((vec2){0}, 14, 14);
    draw_panel(&sheet, disc, (panel_style){.fill = fill, .radius = 14});
    draw_panel(&sheet, disc, (panel_style){.fill = COLOR_PANEL, .radius = 14, .border = 2});
    draw_label(&sheet, disc, count_text(number).text,
               (text_style){.size = 16, .color = COLOR_PANEL, .align = ALIGN_CENTER});
}
