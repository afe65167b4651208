//! An OpenGL context on llvmpipe, with no display.

use anyhow::{Context as _, Result, ensure};
use glow::HasContext;
use khronos_egl as egl;

const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;

type Egl = egl::DynamicInstance<egl::EGL1_5>;

pub struct Context {
    pub gl: glow::Context,
    /// The renderer and its version.
    pub name: String,
    /// Keeps the library loaded.
    _egl: Egl,
}

impl Context {
    /// Call this before any thread starts.
    pub fn new() -> Result<Self> {
        Self::open().context(
            "this benchmark needs Mesa's llvmpipe; on Debian, install libegl1 and libgl1-mesa-dri",
        )
    }

    fn open() -> Result<Self> {
        // SAFETY: there is one thread, libEGL is a well-behaved library, and the context is current
        // before any OpenGL call.
        unsafe {
            std::env::set_var("LIBGL_ALWAYS_SOFTWARE", "1");
            std::env::set_var("GALLIUM_DRIVER", "llvmpipe");
            let egl = Egl::load_required().map_err(|error| anyhow::anyhow!("{error}"))?;
            let display = egl.get_platform_display(
                PLATFORM_SURFACELESS,
                egl::DEFAULT_DISPLAY,
                &[egl::ATTRIB_NONE],
            )?;
            egl.initialize(display)?;
            // Some builds of Mesa have only the desktop API, and all have that.
            egl.bind_api(egl::OPENGL_API)?;
            let wanted = [
                egl::SURFACE_TYPE,
                egl::PBUFFER_BIT,
                egl::RENDERABLE_TYPE,
                egl::OPENGL_BIT,
                egl::NONE,
            ];
            let config =
                egl.choose_first_config(display, &wanted)?.context("EGL offers no OpenGL")?;
            let version = [egl::CONTEXT_MAJOR_VERSION, 3, egl::CONTEXT_MINOR_VERSION, 3, egl::NONE];
            let context = egl.create_context(display, config, None, &version)?;
            egl.make_current(display, None, None, Some(context))?;
            let gl = glow::Context::from_loader_function(|name| {
                egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as *const _)
            });
            let [renderer, version] =
                [glow::RENDERER, glow::VERSION].map(|name| gl.get_parameter_string(name));
            ensure!(renderer.contains("llvmpipe"), "the renderer is {renderer}");
            Ok(Self { gl, name: format!("{renderer}, OpenGL {version}"), _egl: egl })
        }
    }
}
