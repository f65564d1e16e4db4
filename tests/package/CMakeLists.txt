# A game's build: with an installed Ashfall, or with the one that ASHFALL_URL names.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(ASHFALL_URL)
    include(FetchContent)
    FetchContent_Declare(ashfall GIT_REPOSITORY ${ASHFALL_URL} GIT_TAG ${ASHFALL_COMMIT})
    FetchContent_MakeAvailable(ashfall)
else()
    find_package(ashfall 0.1 REQUIRED)
    add_executable(consumer_shared consumer.c)
    target_link_libraries(consumer_shared PRIVATE ashfall::shared)
endif()

add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE ashfall::ashfall)
