//! Packages and examples go in, and the tests read the code that comes out.

mod examples;
mod sdks;
