//! From a Terraform schema to the package model, the mapping and the lock.
