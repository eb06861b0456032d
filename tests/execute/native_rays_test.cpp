// Ray queries, in and out of order.
#include "execute/native.hpp"

namespace wgslc::test {
namespace {

// `ray(flags)` goes along the z axis through (0.25, 0.5), and `rq` is declared.
void expect_traced(const Scene& scene, const std::string& body, const std::vector<Word>& expected,
                   bool bounds_checks = true) {
  const std::string source = R"(
    enable wgpu_ray_query;
    @group(0) @binding(0) var scene: acceleration_structure;
    fn ray(flags: u32) -> RayDesc { return RayDesc(hide_u(flags), 0xff, 0.5, 100, vec3(0.25, 0.5, 0), vec3(0, 0, 1)); }
    fn put_hit(hit: RayIntersection) { put_u(hit.kind); put_f(hit.t); put_u(hit.instance_custom_data); }
    fn test() { var rq: ray_query; )" +
                             body + "}";
  expect_puts(source, expected,
              {.resources = {.scenes = {{"scene", scene}}},
               .options = {.bounds_checks = bounds_checks},
               .tolerance = 1e-5F,
               .native = true});
}

TEST(NativeRays, FindTheNearestOpaqueTriangle) {
  SKIP_UNLESS(device_has("rayQuery"));
  const std::string body = R"(
    rayQueryInitialize(&rq, scene, ray(RAY_FLAG_NONE));
    put_u(u32(rayQueryProceed(&rq)));
    let hit = rayQueryGetCommittedIntersection(&rq);
    put_hit(hit);
    put_u(hit.instance_index);
    put_u(hit.primitive_index + hit.geometry_index + hit.sbt_record_offset);
    put_f(hit.barycentrics.x);
    put_f(hit.barycentrics.y);
    put_f(hit.object_to_world[3].z);
    put_f(hit.world_to_object[3].z);

    // Exactly one of the two faces is seen.
    rayQueryInitialize(&rq, scene, ray(RAY_FLAG_CULL_BACK_FACING));
    rayQueryProceed(&rq);
    put_u(u32(hit.front_face == (rayQueryGetCommittedIntersection(&rq).kind != RAY_QUERY_INTERSECTION_NONE)));
    rayQueryInitialize(&rq, scene, ray(RAY_FLAG_SKIP_TRIANGLES));
    rayQueryProceed(&rq);
    put_hit(rayQueryGetCommittedIntersection(&rq));)";
  for (const bool guarded : {true, false}) {
    expect_traced({{Shape::opaque_triangle, 7, 70}, {Shape::opaque_triangle, 3, 30}}, body,
                  {0, 1, 3.0, 30, 1, 0, 0.25, 0.5, 3.0, -3.0, 1, 0, 0.0, 0}, guarded);
  }
}

TEST(NativeRays, ConfirmAndGenerateCandidates) {
  SKIP_UNLESS(device_has("rayQuery"));
  const auto body = [](const std::string& step) {
    return R"(
      rayQueryInitialize(&rq, scene, ray(RAY_FLAG_NONE));
      while rayQueryProceed(&rq) { put_hit(rayQueryGetCandidateIntersection(&rq)); )" +
           step + R"( }
      put_hit(rayQueryGetCommittedIntersection(&rq));)";
  };
  const Scene triangle{{Shape::triangle, 2, 20}};
  const Scene box{{Shape::box, 4, 40}};
  expect_traced(triangle, body("rayQueryConfirmIntersection(&rq);"), {1, 2.0, 20, 1, 2.0, 20});
  expect_traced(triangle, body(""), {1, 2.0, 20, 0, 0.0, 0});
  expect_traced(box, body("rayQueryGenerateIntersection(&rq, 4.5);"), {3, 0.0, 40, 2, 4.5, 40});

  // The wrong kind of candidate, and a distance outside the ray or past its nearest hit.
  expect_traced(triangle, body("rayQueryGenerateIntersection(&rq, 2);"), {1, 2.0, 20, 0, 0.0, 0});
  expect_traced(box, body("rayQueryConfirmIntersection(&rq);"), {3, 0.0, 40, 0, 0.0, 0});
  expect_traced(box, body("rayQueryGenerateIntersection(&rq, 0.25); rayQueryGenerateIntersection(&rq, 200);"),
                {3, 0.0, 40, 0, 0.0, 0});
  expect_traced(box, body("rayQueryGenerateIntersection(&rq, 4.5); rayQueryGenerateIntersection(&rq, 4.75);"),
                {3, 0.0, 40, 2, 4.5, 40});
}

TEST(NativeRays, Terminate) {
  SKIP_UNLESS(device_has("rayQuery"));
  expect_traced({{Shape::triangle, 2, 20}, {Shape::triangle, 2, 20}}, R"(
    rayQueryInitialize(&rq, scene, ray(RAY_FLAG_NONE));
    put_u(u32(rayQueryProceed(&rq)));
    rayQueryConfirmIntersection(&rq);
    rayQueryTerminate(&rq);
    put_u(u32(rayQueryProceed(&rq)));
    put_hit(rayQueryGetCommittedIntersection(&rq));)",
                {1, 0, 1, 2.0, 20});
}

TEST(NativeRays, CallsOutOfOrderDoNothing) {
  SKIP_UNLESS(device_has("rayQuery"));
  expect_traced({{Shape::opaque_triangle, 2, 20}}, R"(
    rayQueryConfirmIntersection(&rq);
    rayQueryGenerateIntersection(&rq, 1);
    rayQueryTerminate(&rq);
    put_u(u32(rayQueryProceed(&rq)));
    put_u(rayQueryGetCommittedIntersection(&rq).kind);
    rayQueryInitialize(&rq, scene, ray(RAY_FLAG_NONE));
    put_u(rayQueryGetCandidateIntersection(&rq).kind);
    put_u(u32(rayQueryProceed(&rq)) + u32(rayQueryProceed(&rq)));
    put_u(rayQueryGetCandidateIntersection(&rq).kind);
    put_u(rayQueryGetCommittedIntersection(&rq).kind);

    // A declaration in a loop starts afresh.
    for (var i = 0u; i < hide_u(2); i++) {
      var fresh: ray_query;
      if i == 0 { rayQueryInitialize(&fresh, scene, ray(RAY_FLAG_NONE)); }
      rayQueryProceed(&fresh);
      put_u(rayQueryGetCommittedIntersection(&fresh).kind);
    })",
                {0, 0, 0, 0, 0, 1, 1, 0});
}

TEST(NativeRays, AFaultyRayHitsNothing) {
  SKIP_UNLESS(device_has("rayQuery"));
  std::string body;
  for (const std::string fault :
       {"", "r.tmin = -1;", "r.tmin = 200;", "r.tmax = bitcast<f32>(hide_u(0x7fc00000));",
        "r.dir.x = bitcast<f32>(hide_u(0x7f800000));", "r.flags = RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_CULL_NO_OPAQUE;"}) {
    body += "{ var r = ray(RAY_FLAG_NONE);" + fault + R"(
      rayQueryInitialize(&rq, scene, r);
      rayQueryProceed(&rq);
      put_u(rayQueryGetCommittedIntersection(&rq).kind); })";
  }
  expect_traced({{Shape::opaque_triangle, 2, 20}}, body, {1, 0, 0, 0, 0, 0});
}

TEST(NativeRays, SceneFromAnArrayOfBindings) {
  SKIP_UNLESS(device_has("rayQuery"));
  expect_values(R"(
    enable wgpu_ray_query, wgpu_binding_array;
    @group(0) @binding(0) var scenes: binding_array<acceleration_structure, 2>;
    fn depth(scene: acceleration_structure) -> f32 {
      var rq: ray_query;
      rayQueryInitialize(&rq, scene, RayDesc(0, 0xff, 0, 100, vec3(0.25, 0.5, 0), vec3(0, 0, 1)));
      rayQueryProceed(&rq);
      return rayQueryGetCommittedIntersection(&rq).t;
    })",
                {{"depth(scenes[0])", {2.0}}, {"depth(scenes[hide_u(9)])", {5.0}}},
                {.resources = {.scenes = {{"scenes[0]", {{Shape::opaque_triangle, 2}}},
                                          {"scenes[1]", {{Shape::opaque_triangle, 5}}}}},
                 .tolerance = 1e-5F,
                 .native = true});
}

}  // namespace
}  // namespace wgslc::test
