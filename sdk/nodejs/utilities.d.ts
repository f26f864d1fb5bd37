// The part of utilities.js that hand-written files of this SDK may use.

/** The version of the plugin that this SDK asks for. */
export declare function getVersion(): string;

/** The options that make Pulumi find that plugin. */
export declare function resourceOptsDefaults(): { version: string; pluginDownloadURL?: string };

/** The value of the first of these environment variables that is set and not empty. */
export declare function getEnv(...names: string[]): string | undefined;
