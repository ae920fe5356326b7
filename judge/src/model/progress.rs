//! How long work reports its stages, without knowing who listens.

pub trait Progress: Sync {
    /// A new stage begins. It has `steps` steps, if that is known.
    fn begin(&self, stage: &str, steps: Option<usize>);

    /// One step of the stage is done.
    fn step(&self);
}

/// Nobody listens.
impl Progress for () {
    fn begin(&self, _: &str, _: Option<usize>) {}

    fn step(&self) {}
}
