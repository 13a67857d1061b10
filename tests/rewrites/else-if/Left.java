class Left {
    int table(boolean a, boolean b) {
        if (a) {
            if (b) return 1;
        } else {
            if (b) return 2;
        }
        return 0;
    }

    void commentIsAboutTheElse(boolean a, boolean b) {
        if (a) {
            System.out.println(1);
        } else {
            // It is closed.
            if (b) System.out.println(2);
        }
    }
}
