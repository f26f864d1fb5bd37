// Terraform's functions, with Terraform's results. `bridgegen migrate` wrote this folder, and it is yours to change.

export * from "./collections";
export * from "./encoding";
export * from "./files";
export * from "./formatting";
export * from "./network";
export * from "./text";
export * from "./time";
export * from "./values";
export * from "./yaml";
