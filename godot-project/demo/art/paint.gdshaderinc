// Flat colours from the vertices. A vertex with no alpha is a window or a lamp, and glows at night.

global uniform float darkness;

const vec3 LAMPLIGHT = vec3(1.0, 0.76, 0.36);

vec3 albedo_of(vec4 paint) {
	return paint.rgb * mix(1.0 - darkness, 1.0, paint.a);
}

vec3 glow_of(vec4 paint) {
	return LAMPLIGHT * darkness * (1.0 - paint.a);
}
