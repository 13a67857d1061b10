class DeprecatedOverrideLibrary { @Deprecated void f() { } }
