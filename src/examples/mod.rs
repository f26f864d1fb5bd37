//! HCL examples as Pulumi programs.
