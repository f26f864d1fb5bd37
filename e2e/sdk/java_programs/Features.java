import com.google.gson.Gson;
import com.pulumi.Context;
import com.pulumi.core.Output;
import com.pulumi.deployment.InvokeOutputOptions;
import com.pulumi.exceptions.MissingRequiredPropertyException;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.test.Mocks;
import com.pulumi.test.PulumiTest;
import com.pulumi.test.internal.PulumiTestInternal;
import io.acme.zoo.Cage;
import io.acme.zoo.CageArgs;
import io.acme.zoo.Config;
import io.acme.zoo.Greeting;
import io.acme.zoo.Provider;
import io.acme.zoo.ProviderArgs;
import io.acme.zoo.ZooFunctions;
import io.acme.zoo.birds.Owl;
import io.acme.zoo.birds.OwlArgs;
import io.acme.zoo.birds.inputs.NestArgs;
import io.acme.zoo.enums.Diet;
import io.acme.zoo.enums.Legs;
import io.acme.zoo.fish.inputs.PondArgs;
import io.acme.zoo.inputs.CageDoorArgs;
import io.acme.zoo.inputs.CageLockArgs;
import io.acme.zoo.inputs.CageNoteArgs;
import io.acme.zoo.inputs.CageState;
import io.acme.zoo.inputs.GetCageArgs;
import io.acme.zoo.inputs.GetCageFilter;
import io.acme.zoo.inputs.GetCageFilterArgs;
import io.acme.zoo.inputs.GetCagePlainArgs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Uses the SDK of feature_schema.py against Pulumi's mock engine, and prints what the engine and the program saw. */
public class Features implements Mocks {
    private static final Map<String, Object> seen = new ConcurrentHashMap<>();

    @Override
    public CompletableFuture<ResourceResult> newResourceAsync(ResourceArgs args) {
        seen.put(args.name, args.inputs);
        return CompletableFuture.completedFuture(ResourceResult.of(Optional.of(args.name + "-id"), args.inputs));
    }

    @Override
    public CompletableFuture<Map<String, Object>> callAsync(CallArgs args) {
        var echo = new Gson().toJson(args.args);
        var key = args.token.endsWith(":getCage") ? "password" : args.token.endsWith(":parse") ? "host" : "result";
        return CompletableFuture.completedFuture(Map.of(key, echo));
    }

    private static void watch(Context ctx, String key, Output<?> output) {
        ctx.export(key, output.applyValue(value -> seen.put(key, String.valueOf(value)) == null));
    }

    private static void resources(Context ctx) {
        var provider = new Provider("provider", ProviderArgs.builder().zones("a", "b").build());
        var args = CageArgs.builder()
            .size(1)
            .door(CageDoorArgs.builder().lock(Output.of(CageLockArgs.builder().kind("bolt").build())).build())
            .notes(Map.of("snake_key", List.of(CageNoteArgs.builder().text(7).diet(Diet.Meat).build())))
            .diets(Diet.Plants, Diet.Input)
            .legs(Legs.Four)
            .grid(List.of(Map.of("a", "b")), List.of())
            .class_("first")
            .build();
        var cage = new Cage("cage", args, CustomResourceOptions.builder().provider(provider).build());
        watch(ctx, "nested output", cage.door().applyValue(door -> door.orElseThrow().lock().kind()));
        watch(ctx, "absent output", cage.cage());
        watch(ctx, "enum output", cage.legs());
        watch(ctx, "indexed output", cage.notes().applyValue(notes -> notes.orElseThrow().get("snake_key").get(0).diet()));
        try {
            CageArgs.builder().build();
        } catch (MissingRequiredPropertyException error) {
            seen.put("missing", error.getMessage());
        }
        Cage.get("read", Output.of("old"), CageState.builder().size(2).build(), null);
        var pond = PondArgs.builder().nests(NestArgs.builder().legs(Legs.Minus).build()).build();
        new Owl("owl", OwlArgs.builder().pond(pond).build());
    }

    private static void functions(Context ctx) {
        var filter = GetCageFilter.builder().name("f").build();
        seen.put("lookup", ZooFunctions.getCagePlain(GetCagePlainArgs.builder().name("a").filter(filter).build()).join().password());
        var looked = ZooFunctions.getCage(GetCageArgs.builder().name(Output.of("b")).build(), InvokeOutputOptions.Empty);
        watch(ctx, "lookup output", looked.applyValue(result -> result.password()));
        seen.put("join", ZooFunctions.joinPlain("a", List.of("b"), null).join());
        watch(ctx, "join output", ZooFunctions.join(Output.of("a"), null, Output.of(2)));
        seen.put("parse", ZooFunctions.parsePlain("u", filter).join().host());
        var parsed = ZooFunctions.parse(Output.of("u"), Output.of(GetCageFilterArgs.builder().name("f").build()));
        watch(ctx, "parse output", parsed.applyValue(result -> result.host()));
        watch(ctx, "dynamic output", ZooFunctions.invoke());
        var config = new Config();
        var next = config.proxy().orElseThrow().next().orElseThrow();
        var all = List.of(config.region(), config.retries(), config.ratio(), config.zones(), next.url());
        seen.put("config", all.stream().map(Optional::orElseThrow).toList());
        seen.put("overlay", Greeting.TEXT);
    }

    public static void main(String[] arguments) {
        var settings = Map.of("zoo:region", "south", "zoo:zones", "[\"a\"]", "zoo:proxy", "{\"next\": {\"url\": \"u\"}}");
        PulumiTestInternal.builder().mocks(new Features()).config(settings).build().runTest(ctx -> {
            resources(ctx);
            functions(ctx);
        }).throwOnError();
        PulumiTest.cleanup();
        System.out.println(new Gson().toJson(seen));
        System.exit(0);
    }
}
