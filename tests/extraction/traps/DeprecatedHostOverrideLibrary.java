class DeprecatedHostOverrideLibrary { @Deprecated void f() { } }
