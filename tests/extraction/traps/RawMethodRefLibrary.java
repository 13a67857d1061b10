class RawMethodRefLibrary { @SuppressWarnings("rawtypes") static java.util.List raw() { return new java.util.ArrayList<String>(); } }
