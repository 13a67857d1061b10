class TreeSet<T> { TreeSet() { System.out.println("made"); } void add(T t) {} }
