package shapes;

import java.util.AbstractMap;

// Move to Outline: area, entry
public class Shape extends AbstractMap.SimpleEntry<String, Integer> {
    private static final long serialVersionUID = 1;

    private final int side;

    public Shape(int side) {
        super("square", 4);
        this.side = side;
    }

    public int area() {
        return side * side + getValue();
    }

    @Deprecated
    public int entry() {
        return new java.util.Date(side).getDay();
    }
}
