class SelectedBareBody {
    void show(int[] values, boolean checked) {
        for (int value : values)
            if (checked)
                // <<<
                if (value < 0) break;
                else System.out.println(value);
                // >>>
            else
                System.out.println("unchecked");
    }
}
