//! Plugin tarballs, and the runtime that goes into them.
