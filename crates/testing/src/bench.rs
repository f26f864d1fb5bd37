//! Runs `tfgen` with no disk.

use base::Result;
use formats::config::Config;
use formats::lock::Lock;
use formats::schema;
use serde_json::Value;
use tfgen::{Generated, Inputs, generate};

/// A project in memory, which keeps its lock file between runs.
#[derive(Default)]
pub struct Bench {
    pub config: String,
    pub lock: String,
    pub released: bool,
    pub hints: model::Hints,
}

impl Bench {
    /// With this `bridgegen.toml`.
    pub fn with(config: &str) -> Self {
        Self { config: config.into(), ..Self::default() }
    }

    /// Generates from one provider's part of an export.
    pub fn try_run(&mut self, schema: Value) -> Result<Generated> {
        let released = self.released;
        let mut generated = generate(&Inputs {
            schema: &serde_json::from_value(schema).unwrap(),
            prefix: "acme",
            package: "acme",
            config: &Config::parse(&self.config)?,
            lock: &Lock::parse(&self.lock)?,
            hints: &self.hints,
            was_released: &|_| released,
        })?;
        generated.override_descriptions();
        self.lock = generated.lock.to_toml();
        assert_eq!(Lock::parse(&self.lock).unwrap(), generated.lock);
        Ok(generated)
    }

    /// Also proves that a second run, which has the lock file, changes nothing.
    pub fn run(&mut self, schema: Value) -> Generated {
        let first = self.try_run(schema.clone()).unwrap();
        let second = self.try_run(schema).unwrap();
        assert_eq!(String::from_utf8(schema::write(&first.package)), String::from_utf8(schema::write(&second.package)));
        assert_eq!((&first.mapping, first.lock.to_toml()), (&second.mapping, second.lock.to_toml()));
        first
    }
}
