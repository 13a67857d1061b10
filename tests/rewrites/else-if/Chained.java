class Chained {
    void sign(int number) {
        if (number < 0) {
            System.out.println("negative");
        } else {
            if (number == 0) {
                // Neither.
                System.out.println("zero");
            } else {
                System.out.println("positive");
            }
        }
    }
}
