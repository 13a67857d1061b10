class Left {
    static final int ONE = 1;
    volatile int state;
    int total;

    void mayBeNull(String unit) {
        if ("ms".equals(unit)) total = 1;
        else if ("s".equals(unit)) total = 2;
        else if ("h".equals(unit)) total = 3;
    }

    void mayBeNullAgain(String unit) {
        if (unit == null) return;
        unit = System.getProperty(unit);
        if ("ms".equals(unit)) total = 1;
        else if ("s".equals(unit)) total = 2;
        else if ("h".equals(unit)) total = 3;
    }

    void breaksOutOfTheLoop(int[] codes) {
        for (int code : codes) {
            if (code == 1) total = 1;
            else if (code == 2) total = 2;
            else if (code == 3) break;
        }
    }

    void sameConstantTwice(int code) {
        if (code == 1) total = 1;
        else if (code == 2) total = 2;
        else if (code == ONE) total = 3;
    }

    void tooWide(long code) {
        if (code == 1) total = 1;
        else if (code == 2) total = 2;
        else if (code == 3) total = 3;
    }

    void mayChangeMeanwhile() {
        if (state == 1) total = 1;
        else if (state == 2) total = 2;
        else if (state == 3) total = 3;
    }

    Object promoted(int code) {
        return code == 1 ? 1 : code == 2 ? 2 : code == 3 ? 3 : 0.5;
    }

    enum Size { SMALL, MEDIUM, LARGE }

    int ofAnEnum(Size size) {
        if (size == null) {
            return -1;
        }
        if (size == Size.SMALL) {
            return 1;
        } else if (size == Size.MEDIUM) {
            return 2;
        } else if (size == Size.LARGE) {
            return 5;
        } else {
            return 0;
        }
    }

    int javac17WouldEndTheBinding(Object found, int k) {
        while (!(found instanceof String text)) {
            if (k == 1) {
                found = "one";
            } else if (k == 2) {
                found = "two";
            } else if (k == 3) {
                found = "three";
            } else {
                found = "many";
            }
        }
        return text.length();
    }
}
