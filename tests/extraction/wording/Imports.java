package reports;

import java.nio.file.Files;
import java.nio.file.Path;

class Imports {
    // Café 😀
    long size(Path path) throws Exception {
        if (path != null) {
            // <<<
            long total = 0; // é
            try (var reader = new java.io.FileReader(path.toFile())) {
                total += reader.read() + "é😀".length();
            }
            total += Files.size(path);
            // >>>
            return total;
        }
        return 0;
    }
}
