class Left {
    Boolean nullMustThrow(Boolean isKnown) {
        if (isKnown) {
            return true;
        }
        return false;
    }

    boolean mayBeNaN(double weight) {
        if (weight < 0) {
            return false;
        }
        return true;
    }

    boolean lastOfASeries(byte[] magic) {
        if (magic[0] != 'P') return false;
        if (magic[1] != 'K') return false;
        return true;
    }
}
