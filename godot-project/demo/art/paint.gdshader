shader_type spatial;
render_mode specular_disabled, diffuse_lambert;

#include "paint.gdshaderinc"

void fragment() {
	ALBEDO = albedo_of(COLOR);
	EMISSION = glow_of(COLOR);
}
