//! Names every public item of `raster` at commit cf30662, with its type. Programs that were written
//! then compile for as long as this does. Add nothing here, and take nothing away.

#![allow(clippy::type_complexity)]

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use bytemuck::Pod;
use carom::raster::glam::{Affine3A, Mat4, Vec2, Vec3, Vec4, vec3};
use carom::raster::{
    Backend, Beam, BeamPoint, Billboard, Billboards, Blend, Bloom, Camera, Casting, CubeMap, Cull,
    Depth, Effect, Filter, Fog, Frame, Highlight, Image, Instance, Light, LightKind, Lighting,
    MAX_FRAME_SIDE, Material, Mesh, Options, Post, PostProcessor, Reflection, Renderer, Sampler,
    Scene, Shadow, Sprite, Stats, Texture, Vertex, View, Weights, Wrap, pack_color, shapes,
};

/// Each field has its type, and the method that sets it, if any.
macro_rules! fields {
    ($name:ident: $($field:ident: $kind:ty $(=> $method:ident)?,)+) => {$(
        let _: fn(&mut $name) -> &mut $kind = |it| &mut it.$field;
        $(let _: fn($name, $kind) -> $name = $name::$method;)?
    )+};
}

macro_rules! implement {
    ([$($bounds:tt)*] $($name:ty),+) => {{
        fn has<T: Debug + Send + Sync + $($bounds)*>() {}
        $(has::<$name>();)+
    }};
}

const _: fn() = || {
    implement!([Copy + Default + Eq] Backend, Blend, Casting, Cull, Depth, Highlight, Lighting, Options, Sampler, View);
    implement!([Clone] Beam, Billboards, Instance, Reflection, Sprite);
    implement!([Copy + PartialEq] BeamPoint, Billboard, Light, LightKind);
    implement!([Copy + Default + PartialEq] Bloom, Camera, Effect, Fog, Post, Shadow, Stats, Weights);
    implement!([] CubeMap, Frame, Mesh, Texture);
    implement!([Copy + Default + Hash + Ord] Filter);
    implement!([Clone + Default + Eq] Image);
    implement!([Clone + Default] Material, Scene);
    implement!([Default] PostProcessor, Renderer);
    implement!([Default + PartialEq + Pod] Vertex);
    implement!([Copy + Default + Eq + Hash] Wrap);

    let _: usize = MAX_FRAME_SIDE;
    let _: fn(Vec3, f32) -> u32 = pack_color;
    let _: fn([Vec3; 4], Vec2, Vec2) -> Mesh = shapes::quad;
    let _: [fn(u32) -> Mesh; 2] = [shapes::sphere, shapes::cylinder];
    let _ = Vertex { position: Vec3::ZERO, normal: Vec3::Y, uv: Vec2::ZERO };
    let _ = Weights { joints: [0; 4], shares: [0.0; 4] };

    let _: fn() -> Vec<Backend> = Backend::available;
    let _: fn(&str) -> Option<Backend> = Backend::named;
    let _: fn(Backend) -> &'static str = Backend::name;

    fields!(Beam:
        material: Arc<Material>,
        points: Vec<BeamPoint>,
        fade: Option<[f32; 2]> => with_fade,
    );
    let _: fn(Arc<Material>, Vec<BeamPoint>) -> Beam = Beam::new;

    fields!(BeamPoint:
        position: Vec3,
        width: f32,
        color: Vec4 => with_color,
        along: f32 => with_along,
    );
    let _: fn(Vec3, f32) -> BeamPoint = BeamPoint::new;

    fields!(Billboard:
        position: Vec3,
        size: Vec2,
        rotation: f32 => with_rotation,
        stretch: Vec3 => with_stretch,
        color: Vec4 => with_color,
        uv: [Vec2; 2] => with_uv,
    );
    let _: fn(Vec3, Vec2) -> Billboard = Billboard::new;

    fields!(Billboards:
        material: Arc<Material>,
        items: Vec<Billboard>,
    );
    let _: fn(Arc<Material>, Vec<Billboard>) -> Billboards = Billboards::new;

    let _ = [Blend::Opaque, Blend::Alpha, Blend::Add, Blend::Multiply];

    fields!(Bloom:
        threshold: f32 => with_threshold,
        strength: f32 => with_strength,
        radius: f32 => with_radius,
    );

    fields!(Camera:
        position: Vec3 => with_position,
        forward: Vec3 => with_forward,
        up: Vec3 => with_up,
        vertical_fov: f32 => with_vertical_fov,
        orthographic_height: Option<f32> => with_orthographic_height,
        near: f32 => with_near,
        far: f32 => with_far,
    );
    let _: fn(Vec3, Vec3) -> Camera = Camera::looking_at;
    let _: fn(&Camera) -> Mat4 = Camera::view;
    let _: fn(&Camera, f32) -> Mat4 = Camera::view_projection;

    let _ = [Casting::Never, Casting::AsSeen, Casting::BothSides];

    let _: fn(usize, fn(Vec3) -> Vec3) -> CubeMap = CubeMap::from_fn;
    let _: fn(&[Image; 6]) -> CubeMap = CubeMap::from_faces;
    let _: fn(&CubeMap) -> Vec<[Image; 6]> = CubeMap::mipmaps;

    let _ = [Cull::Back, Cull::Front, Cull::None];

    let _ = [Depth::Normal, Depth::ReadOnly, Depth::Ignored];

    let _ = [Effect::None, Effect::Explode { distance: 0_f32 }, Effect::Spikes { height: 0_f32 }];

    let _ = [Filter::Nearest, Filter::Bilinear, Filter::Trilinear];

    let _ = [
        Fog::None,
        Fog::Linear { start: 0_f32, end: 0_f32 },
        Fog::Exp { density: 0_f32 },
        Fog::Exp2 { density: 0_f32 },
    ];

    let _: fn(&'static mut [u32], usize, usize) -> Option<Frame<'static>> = Frame::new;
    let _: fn(&Frame<'static>) -> usize = Frame::width;
    let _: fn(&Frame<'static>) -> usize = Frame::height;
    let _: for<'a> fn(&'a Frame<'static>) -> &'a [u32] = Frame::pixels;
    let _: for<'a> fn(&'a mut Frame<'static>) -> &'a mut [u32] = Frame::pixels_mut;

    let _ = [Highlight::BlinnPhong, Highlight::Phong];

    let _: fn(usize, usize) -> Image = Image::new;
    let _: fn(usize, usize, fn(usize, usize) -> u32) -> Image = Image::from_fn;
    let _: fn(&Image) -> usize = Image::width;
    let _: fn(&Image) -> usize = Image::height;
    let _: fn(&Image) -> &[u32] = Image::pixels;
    let _: fn(&Image, usize, usize) -> u32 = Image::pixel;
    let _: fn(&mut Image) -> Frame<'_> = Image::frame;

    fields!(Instance:
        mesh: Arc<Mesh> => with_mesh,
        material: Arc<Material> => with_material,
        transform: Affine3A => with_transform,
        tint: Vec4 => with_tint,
        pose: Option<Arc<[Affine3A]>> => with_pose,
        effect: Effect => with_effect,
    );
    let _: fn(Arc<Mesh>, Arc<Material>, Affine3A) -> Instance = Instance::new;

    fields!(Light:
        kind: LightKind,
        position: Vec3 => with_position,
        direction: Vec3 => with_direction,
        color: Vec3 => with_color,
        range: f32 => with_range,
        attenuation: [f32; 3] => with_attenuation,
        shadow: Option<Shadow> => with_shadow,
    );
    let _: fn(Vec3, Vec3) -> Light = Light::point;
    let _: fn(Vec3, Vec3) -> Light = Light::directional;
    let _: fn(Vec3, Vec3, [f32; 2], Vec3) -> Light = Light::spot;

    let _ =
        [LightKind::Point, LightKind::Directional, LightKind::Spot { inner: 0_f32, outer: 0_f32 }];

    let _ = [Lighting::Unlit, Lighting::PerVertex, Lighting::VertexDirections, Lighting::PerPixel];

    fields!(Material:
        texture: Option<Arc<Texture>> => with_texture,
        lighting: Lighting => with_lighting,
        diffuse: Vec3 => with_diffuse,
        specular: f32 => with_specular,
        power: u32 => with_power,
        highlight: Highlight => with_highlight,
        emissive: Vec3 => with_emissive,
        normal_map: Option<Arc<Texture>> => with_normal_map,
        specular_map: Option<Arc<Texture>> => with_specular_map,
        emissive_map: Option<Arc<Texture>> => with_emissive_map,
        reflection: Option<Reflection> => with_reflection,
        uv_scale: Vec2 => with_uv_scale,
        uv_offset: Vec2 => with_uv_offset,
        opacity: f32 => with_opacity,
        blend: Blend => with_blend,
        cutoff: Option<f32> => with_cutoff,
        cull: Cull => with_cull,
        depth: Depth => with_depth,
        casting: Casting => with_casting,
        fogged: bool => with_fogged,
        passes: Vec<Material> => with_passes,
    );

    let _: fn(Vec<Vertex>, Vec<[u32; 3]>) -> Mesh = Mesh::new;
    let _: fn(Mesh, Vec<Vec4>) -> Mesh = Mesh::with_colors;
    let _: fn(Mesh, Vec<Weights>) -> Mesh = Mesh::with_weights;
    let _: fn(Mesh, Arc<Mesh>, f32) -> Mesh = Mesh::with_coarser;
    let _: fn(&Mesh) -> &[Vec4] = Mesh::colors;
    let _: fn(&Mesh) -> &[Weights] = Mesh::weights;
    let _: fn(&Mesh) -> Option<(&Mesh, f32)> = Mesh::coarser;
    let _: fn(&Mesh) -> Option<[Vec3; 2]> = Mesh::bounds;
    let _: fn(&Mesh) -> &[Vertex] = Mesh::vertices;
    let _: fn(&Mesh) -> &[[u32; 3]] = Mesh::triangles;

    fields!(Options:
        backend: Backend => with_backend,
        filter: Filter => with_filter,
        exact: bool => with_exact,
        view: View => with_view,
    );

    fields!(Post:
        anti_aliasing: bool => with_anti_aliasing,
        bloom: Option<Bloom> => with_bloom,
        vignette: f32 => with_vignette,
        brightness: f32 => with_brightness,
        scanlines: f32 => with_scanlines,
        scanline_period: u32 => with_scanline_period,
        gamma: f32 => with_gamma,
    );

    fields!(PostProcessor:
        backend: Backend,
    );
    let _: fn(Backend) -> PostProcessor = PostProcessor::new;
    let _: fn(&mut PostProcessor, &Post, &mut Frame) = PostProcessor::apply;

    fields!(Reflection:
        map: Arc<CubeMap>,
        color: Vec3,
        blur: f32 => with_blur,
    );
    let _: fn(Arc<CubeMap>, Vec3) -> Reflection = Reflection::new;

    fields!(Renderer:
        options: Options,
    );
    let _: fn(Options) -> Renderer = Renderer::new;
    let _: fn(&mut Renderer, &Scene, &mut Frame) -> Stats = Renderer::draw;
    let _: fn(&Renderer) -> usize = Renderer::bytes;

    fields!(Sampler:
        wrap: [Wrap; 2] => with_wrap,
        filter: Filter => with_filter,
    );

    fields!(Scene:
        camera: Camera => with_camera,
        lights: Vec<Light> => with_lights,
        ambient: Vec3 => with_ambient,
        instances: Vec<Instance> => with_instances,
        beams: Vec<Beam> => with_beams,
        billboards: Vec<Billboards> => with_billboards,
        sprites: Vec<Sprite> => with_sprites,
        background: Vec3 => with_background,
        sky: Option<Arc<CubeMap>> => with_sky,
        fog: Fog => with_fog,
        fog_color: Vec3 => with_fog_color,
    );

    fields!(Shadow:
        size: u32 => with_size,
        region: Option<(Vec3, f32)> => with_region,
    );

    fields!(Sprite:
        material: Arc<Material>,
        position: Vec2,
        size: Vec2,
        rotation: f32 => with_rotation,
        color: Vec4 => with_color,
        uv: [Vec2; 2] => with_uv,
    );
    let _: fn(Arc<Material>, Vec2, Vec2) -> Sprite = Sprite::new;

    fields!(Stats:
        geometry: Duration,
        visibility: Duration,
        shading: Duration,
        serial: Duration,
        triangles: usize,
    );

    let _: fn(&Image) -> Texture = Texture::new;
    let _: fn(&Image, Sampler) -> Texture = Texture::with_sampler;
    let _: fn(&Texture) -> Sampler = Texture::sampler;
    let _: fn(&Texture) -> Vec<Image> = Texture::mipmaps;

    fields!(Vertex:
        position: Vec3,
        normal: Vec3,
        uv: Vec2,
    );

    let _ = [
        View::Shaded,
        View::Wireframe,
        View::Depth,
        View::Overdraw,
        View::MipLevel,
        View::TileCost,
    ];

    fields!(Weights:
        joints: [u16; 4],
        shares: [f32; 4],
    );

    let _ = [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror];
};

#[test]
fn the_example_in_its_documentation_runs() {
    let red =
        Material::default().with_diffuse(vec3(0.9, 0.1, 0.1)).with_specular(0.5).with_power(40);
    let ball =
        Instance::new(shapes::sphere(32).into(), red.into(), Affine3A::from_translation(Vec3::Y));
    let corners =
        [(-4.0, 4.0), (4.0, 4.0), (-4.0, -4.0), (4.0, -4.0)].map(|(x, z)| vec3(x, 0.0, z));
    let square = shapes::quad(corners, Vec2::ZERO, Vec2::ONE);
    let floor = Instance::new(square.into(), Arc::default(), Affine3A::IDENTITY);
    let sun =
        Light::directional(vec3(2.0, -1.0, 0.0), Vec3::ONE).with_shadow(Some(Shadow::default()));
    let scene = Scene::default()
        .with_camera(Camera::looking_at(vec3(0.0, 3.0, -4.0), Vec3::ZERO))
        .with_ambient(Vec3::splat(0.2))
        .with_lights(vec![sun])
        .with_instances(vec![ball, floor]);

    // Keep the renderer from frame to frame, and it stops allocating.
    let (mut renderer, mut image) = (Renderer::default(), Image::new(320, 240));
    renderer.draw(&scene, &mut image.frame());

    let [lit, shaded] = [110, 210].map(|x| image.pixel(x, 120) & 0xFF_FFFF);
    assert_eq!((lit, shaded), (0xA5_A5A5, 0x33_3333));
}
