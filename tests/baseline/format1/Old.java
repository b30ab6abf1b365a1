class Old {
    @Deprecated
    @SuppressWarnings("unchecked")
    void load(
            Config config) {
        // Why option 0 matters.
        config.put(Option.OPTION_0, defaults.get(0));
        config.put(Option.OPTION_1, defaults.get(1));
        config.put(Option.OPTION_2, defaults.get(2));
        config.put(Option.OPTION_3, defaults.get(3));
        config.put(Option.OPTION_4, defaults.get(4));
        // Why option 5 matters.
        config.put(Option.OPTION_5, defaults.get(5));
        config.put(Option.OPTION_6, defaults.get(6));
        config.put(Option.OPTION_7, defaults.get(7));
        config.put(Option.OPTION_8, defaults.get(8));
        config.put(Option.OPTION_9, defaults.get(9));
        // Why option 10 matters.
        config.put(Option.OPTION_10, defaults.get(10));
        config.put(Option.OPTION_11, defaults.get(11));
        config.put(Option.OPTION_12, defaults.get(12));
        config.put(Option.OPTION_13, defaults.get(13));
        config.put(Option.OPTION_14, defaults.get(14));
        // Why option 15 matters.
        config.put(Option.OPTION_15, defaults.get(15));
        config.put(Option.OPTION_16, defaults.get(16));
        config.put(Option.OPTION_17, defaults.get(17));
        config.put(Option.OPTION_18, defaults.get(18));
        config.put(Option.OPTION_19, defaults.get(19));
        // Why option 20 matters.
        config.put(Option.OPTION_20, defaults.get(20));
        config.put(Option.OPTION_21, defaults.get(21));
        config.put(Option.OPTION_22, defaults.get(22));
        config.put(Option.OPTION_23, defaults.get(23));
        config.put(Option.OPTION_24, defaults.get(24));
        // Why option 25 matters.
        config.put(Option.OPTION_25, defaults.get(25));
        config.put(Option.OPTION_26, defaults.get(26));
        config.put(Option.OPTION_27, defaults.get(27));
        config.put(Option.OPTION_28, defaults.get(28));
        config.put(Option.OPTION_29, defaults.get(29));
    }

    void wide(int a, int b, int c, int d, int e, int f, int g, int h) { }

    void choose(int a) {
        while (x) while (y) while (z) { if (a == 0) f(0); if (a == 1) f(1); if (a == 2) f(2); if (a == 3) f(3); }
    }

    static {
        for (;;) for (;;) for (;;) { if (p) q(); if (r) s(); if (t) u(); }
    }
}
