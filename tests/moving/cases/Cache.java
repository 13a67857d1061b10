package cache;

import java.util.HashMap;
import java.util.Map;

// Move to Statistics: hit, report, describe, hits
public class Cache<K, V> {
  private final Map<K, V> entries = new HashMap<>();
  private int hits;
  private String label = "";

  public V get(K key) {
    hit();
    return entries.get(key);
  }

  private synchronized void hit() {
    hits++;
    notifyAll();
  }

  protected String describe() {
    return label + getClass().getSimpleName() + size();
  }

  public Runnable report(Map<Object, String> lines) {
    synchronized (this) {
      hit();
    }
    return new Runnable() {
      @Override
      public void run() {
        lines.put(Cache.this, describe() + hits + toString());
      }
    };
  }

  private int size() {
    return entries.size();
  }

  void rename(String label) {
    this.label = label;
    this.hits = 0;
  }
}
