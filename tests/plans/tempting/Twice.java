import java.util.*;

class Twice {
    int countAuthors(List<List<String>> teams, String name) {
        int found = 0;
        for (List<String> people : teams) {
            while (found < 3) {
                List<String> matches = new ArrayList<>();
                for (String person : people) {
                    for (String word : person.split(" ")) {
                        if (word.startsWith(name) || word.endsWith(name)) {
                            matches.add(person);
                        }
                    }
                }
                found += matches.size() + 3;
            }
            System.out.println("countAuthors " + found);
        }
        return found;
    }

    int countEditors(List<List<String>> teams, String name) {
        int found = 0;
        for (List<String> people : teams) {
            while (found < 5) {
                List<String> matches = new ArrayList<>();
                for (String person : people) {
                    for (String word : person.split(" ")) {
                        if (word.startsWith(name) || word.endsWith(name)) {
                            matches.add(person);
                        }
                    }
                }
                found += matches.size() + 5;
            }
            System.out.println("countEditors " + found);
        }
        return found;
    }
}
