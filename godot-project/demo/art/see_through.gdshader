// Draws one pixel in four, which needs no sorting however many walls lie behind each other.
shader_type spatial;
render_mode specular_disabled, diffuse_lambert;

#include "paint.gdshaderinc"

void fragment() {
	if (mod(FRAGCOORD.x, 2.0) > 1.0 || mod(FRAGCOORD.y, 2.0) > 1.0) {
		discard;
	}
	ALBEDO = albedo_of(COLOR);
	EMISSION = glow_of(COLOR);
}
