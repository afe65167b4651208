/// A set of vector instructions that this processor has. The default is the fastest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Backend;

impl Backend {
    /// Every back end that runs here, fastest first.
    pub fn available() -> Vec<Self> {
        vec![Self]
    }

    /// The back end called `name` (`avx2`, `ssse3`, `neon` or `portable`), if it runs here.
    pub fn named(name: &str) -> Option<Self> {
        (name == "portable").then_some(Self)
    }

    pub fn name(self) -> &'static str {
        "portable"
    }
}
