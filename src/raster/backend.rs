//! The choice of vector instructions, made at run time.

use super::simd::{self, Simd};

/// Set `CAROM_AVX2_ONLY` while developing: each back end is another copy of every kernel to compile.
const AVX2_ONLY: bool = option_env!("CAROM_AVX2_ONLY").is_some();

/// A set of vector instructions that this processor has. The default is the fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Ssse3,
    #[cfg(target_arch = "aarch64")]
    Neon,
    Portable,
}

/// Work that can run on any back end.
pub(super) trait Job {
    type Output;

    fn run<S: Simd>(self) -> Self::Output;
}

impl Default for Backend {
    fn default() -> Self {
        Self::supported().next().unwrap_or(Self(Kind::Portable))
    }
}

impl Backend {
    /// Every back end that runs here, fastest first.
    pub fn available() -> Vec<Self> {
        Self::supported().collect()
    }

    /// The back end called `name` (`avx2`, `ssse3`, `neon` or `portable`), if it runs here.
    pub fn named(name: &str) -> Option<Self> {
        Self::supported().find(|backend| backend.name() == name)
    }

    /// What [`named`](Self::named) calls it.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Kind::Ssse3 => "ssse3",
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => "neon",
            Kind::Portable => "portable",
        }
    }

    /// The only source of `Backend`s, which the soundness of `simd` rests on.
    fn supported() -> impl Iterator<Item = Self> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            simd::avx2::Avx2::is_supported().then_some(Kind::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            simd::ssse3::Ssse3::is_supported().then_some(Kind::Ssse3),
            #[cfg(target_arch = "aarch64")]
            Some(Kind::Neon),
            Some(Kind::Portable),
        ];
        let backends = kinds.into_iter().flatten().map(Self);
        backends.filter(|backend| !AVX2_ONLY || backend.name() == "avx2")
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => job.run::<simd::avx2::Avx2>(),
            _ if AVX2_ONLY => panic!("this build has only the AVX2 back end"),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Kind::Ssse3 => job.run::<simd::ssse3::Ssse3>(),
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => job.run::<simd::neon::Neon>(),
            Kind::Portable => job.run::<simd::portable::Portable>(),
        }
    }
}
