enable wgpu_ray_query;
enable wgpu_debug_printf;
@group(0) @binding(0) var scene: acceleration_structure;

fn trace(structure: acceleration_structure, ray: RayDesc) -> RayIntersection {
  var query: ray_query;
  rayQueryInitialize(&query, structure, ray);
  while rayQueryProceed(&query) {
    if rayQueryGetCandidateIntersection(&query).kind == RAY_QUERY_INTERSECTION_AABB {
      rayQueryGenerateIntersection(&query, 1.0);
      rayQueryTerminate(&query);
    }
    rayQueryConfirmIntersection(&query);
  }
  return rayQueryGetCommittedIntersection(&query);
}

@compute @workgroup_size(8)
fn main() {
  let hit: RayIntersection = trace(scene, RayDesc(RAY_FLAG_NONE, 255u, 0.1, 9.0, vec3f(), vec3(1.0)));
  debugPrintf("%u at %f, %d %lu", hit.kind, hit.t, 1i, 1lu);
}
