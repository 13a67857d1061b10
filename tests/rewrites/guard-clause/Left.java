class Left {
    interface Shape { double size(); }
    int total;

    void mayBeNaN(double weight) {
        if (weight > 0) {
            for (int i = 0; i < 3; i++) {
                total++;
                total++;
                total++;
            }
        }
    }

    void sizeMayBeNaN(Shape shape) {
        if (shape.size() > 0) {
            for (int i = 0; i < 3; i++) {
                total++;
                total++;
                total++;
            }
        }
    }

    void commentStatesTheCondition(boolean isOpen) {
        // It is open.
        if (isOpen) {
            for (int i = 0; i < 3; i++) {
                total++;
                total++;
                total++;
            }
        }
    }

    int localWouldHideTheField(boolean isOpen) {
        if (isOpen) {
            int total = 0;
            for (int i = 0; i < 3; i++) {
                total++;
                System.out.println(total);
            }
        }
        return total;
    }

    void tooSmall(boolean isOpen) {
        if (isOpen) {
            total++;
        }
    }

    {
        if (total == 0) { // An initializer cannot return.
            for (int i = 0; i < 3; i++) {
                total++;
                total++;
                total++;
            }
        }
    }
}
