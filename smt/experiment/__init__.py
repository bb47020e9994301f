"""The comparison of Mizumoto, Komachi and Matsumoto (2011), Tables 3 and 4, on any corpus of pairs."""
